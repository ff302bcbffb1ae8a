"""The desk: the class's pages on a local server, with forms that write the rulings file."""
