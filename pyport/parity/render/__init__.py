"""Turn reports into text, tables, JSON and pages. No other stage formats results."""
