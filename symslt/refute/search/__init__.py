"""The search for a model on which a claim fails. It only proposes, and `confirm` decides."""
