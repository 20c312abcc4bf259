ruleset: club-campaign
title: Kingdoms
setup: {rules: kingdoms}
