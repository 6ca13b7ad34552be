"""What callers may do. Every permission check is here, and every call may block on the disk."""
