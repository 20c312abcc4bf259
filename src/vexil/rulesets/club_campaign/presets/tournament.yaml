ruleset: club-campaign
title: Tournament
setup: {rules: tournament}
