"""What Vexil shows: reports in each markup, posts, pictures and the pages' templates."""
