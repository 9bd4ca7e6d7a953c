"""What passes between the stages. It imports nothing else of ours."""
