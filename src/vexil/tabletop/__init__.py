"""What several rule sets need, and the kernel does not."""
