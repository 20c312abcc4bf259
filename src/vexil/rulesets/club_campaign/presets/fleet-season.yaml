ruleset: club-campaign
title: Fleet season
setup: {rules: fleet-season}
