"""Which actions are legal, and what each does."""
