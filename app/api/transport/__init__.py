"""What lies between the network and the application: uvicorn's options, and its two protocols."""
