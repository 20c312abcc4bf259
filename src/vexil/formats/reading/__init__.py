"""The files that users bring: game files, army lists, spreadsheets, maps, logs and backups.

Where Vexil also writes such a file, it does so here, beside its reader.
"""
