ruleset: club-campaign
title: Story campaign
setup: {rules: story-campaign}
