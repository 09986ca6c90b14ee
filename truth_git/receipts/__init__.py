"""Running commands, and keeping exactly what ran, on what content, with what result. Nothing here knows of wording."""
