"""Round robins and Swiss tournaments, which run by themselves."""
