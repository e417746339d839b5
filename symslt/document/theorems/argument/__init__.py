"""From the prose and the displays of a proof to the lines of a `Script`."""
