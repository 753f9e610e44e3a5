"""Who may join the site: anyone, the invited, or nobody. See docs/community.md."""
