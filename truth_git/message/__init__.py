"""Reading a text into statements. Nothing here knows of git."""
