import ssh_server
