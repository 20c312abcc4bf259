ruleset: club-campaign
title: Gang territories
setup: {rules: gang-territories}
