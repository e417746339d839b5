"""The normal and chi-squared laws."""
