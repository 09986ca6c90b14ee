"""Reading agents' transcripts. No vendor promises their format, so whatever is not understood is passed over."""
