"""Who is calling: SSH public keys, and the sysop's allowlist of them."""
