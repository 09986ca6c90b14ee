"""One module for each kind of claim: a message and facts in, findings out."""
