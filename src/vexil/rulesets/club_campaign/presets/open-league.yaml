ruleset: club-campaign
title: Open league
setup: {rules: open-league}
