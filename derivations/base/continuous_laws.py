"""The uniform, exponential and Laplace laws."""
