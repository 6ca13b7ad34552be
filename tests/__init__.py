import ssh_server  # noqa: F401 - before asyncssh, whose warnings it silences
