"""Text in rows and cells, as spreadsheets and tables give it."""
