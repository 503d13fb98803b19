"""How grades look: as tables, as pages and in the terminal. Nothing here computes one."""
