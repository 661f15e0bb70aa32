"""A score sheet as rows of text, from CSV or a workbook."""
