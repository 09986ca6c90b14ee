"""Numbers, units, names and human languages, each read in one way. Nothing here knows of git or of claims."""
