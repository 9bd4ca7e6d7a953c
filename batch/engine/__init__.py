"""The modes: cut a period's games into steps, rate them, and add up each player's figures."""
