"""Makes the server reachable from the internet, through Tailscale Funnel or cloudflared."""
