"""Runs heavy work (pictures, uploads, odds) outside the server's process. It imports no Django."""
