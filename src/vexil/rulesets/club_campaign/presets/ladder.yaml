ruleset: club-campaign
title: Ladder
setup: {rules: ladder}
