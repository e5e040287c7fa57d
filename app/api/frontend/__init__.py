"""What pages are made with: templates, words, static files and their bundles."""
