"""What the admin and the operator can see and do, for the pages, their API and the commands alike."""
