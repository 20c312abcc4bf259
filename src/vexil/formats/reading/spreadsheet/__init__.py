"""Lists of records, from and to CSV, TSV and XLSX. docs/importing.md says what is read."""
