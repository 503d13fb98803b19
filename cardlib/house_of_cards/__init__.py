"""House of Cards: place each card on one of four houses, and make 31."""
