"""Fire Emblem Cipher, played alone."""
