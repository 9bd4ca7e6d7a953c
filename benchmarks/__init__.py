"""Speed and memory goals, as ratios. Run them with: python -m benchmarks"""
