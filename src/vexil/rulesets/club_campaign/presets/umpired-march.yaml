ruleset: club-campaign
title: Umpired march
setup: {rules: umpired-march}
