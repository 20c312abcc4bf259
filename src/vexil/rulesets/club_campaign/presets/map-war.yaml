ruleset: club-campaign
title: Map war
setup: {rules: map-war}
