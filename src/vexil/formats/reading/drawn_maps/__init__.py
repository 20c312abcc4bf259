"""A map's regions from a drawing: an SVG or a GeoJSON file."""
