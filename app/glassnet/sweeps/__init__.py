"""Many runs at once: `plan` lists them, `stack` trains them side by side, `spread` shares them out."""
