"""Every address of the site."""

from django.urls import path

from .api import api
from .pages import (
    errors,
    feeds,
    game,
    home,
    map_editor,
    maps,
    notices,
    odds,
    people,
    posts,
    records,
    rosters,
    seats,
    setup,
    shelves,
    transfers,
)

urlpatterns = [
    path("api/v1/", api.urls),
    path("", home.home, name="home"),
    path("healthz", home.healthz, name="healthz"),
    path("ledger", home.ledger, name="ledger"),
    path("demos/<slug:ruleset_id>/restart", home.restart_demo, name="restart-demo"),
    path("sign-in", people.sign_in, name="sign-in"),
    path("language", people.choose_language, name="language"),
    path("sign-out", people.sign_out, name="sign-out"),
    path("welcome/<slug:token>", people.welcome, name="welcome"),
    path("join/<slug:token>", people.join, name="join"),
    path("members", people.members, name="members"),
    path("reset/<int:number>/<slug:token>", people.reset, name="reset"),
    path("account", people.account, name="account"),
    path("notices", notices.notices, name="notices"),
    path("notices/<slug:token>", notices.by_link, name="address"),
    path("services", notices.owner, name="services"),
    path("feeds/<slug:token>.<slug:kind>", feeds.secret, name="feed"),
    path("kept/<slug:ruleset_id>/<slug:kind>", shelves.shelf, name="shelf"),
    path("maps", maps.maps, name="maps"),
    path("maps/<int:number>", map_editor.editor, name="map"),
    path("maps/<int:number>/picture", maps.picture, name="map-picture"),
    path("maps/<int:number>/export", maps.export, name="map-export"),
    path("rules/<slug:ruleset_id>", records.rules, name="rules"),
    path("army-list", rosters.army_list, name="army-list"),
    path("verify", records.verify, name="verify"),
    path("transfers", transfers.transfers, name="transfers"),
    path("new/<slug:ruleset_id>", setup.new, name="new"),
    path("games/<slug:game_id>", game.game, name="game"),
    path("games/<slug:game_id>/sheets/<slug:sheet>", game.game, name="sheet"),
    path("games/<slug:game_id>/odds", odds.odds, name="odds"),
    path("games/<slug:game_id>/odds/panel", odds.panel, name="odds-panel"),
    path("games/<slug:game_id>/odds/draft", odds.draft, name="odds-draft"),
    path("games/<slug:game_id>/suggestions", odds.suggestions, name="suggestions"),
    path("games/<slug:game_id>/setup", setup.revise, name="setup"),
    path("games/<slug:game_id>/seats", seats.seats, name="seats"),
    path("games/<slug:game_id>/rules", records.game_rules, name="game-rules"),
    path("games/<slug:game_id>/log.jsonl", records.log, name="log"),
    path("games/<slug:game_id>/map.<slug:kind>", records.picture, name="picture"),
    path("games/<slug:game_id>/notices", notices.of_game, name="game-notices"),
    path("games/<slug:game_id>/feed.atom", feeds.public, name="game-feed"),
    path("games/<slug:game_id>/posts", posts.posts, name="posts"),
    path("games/<slug:game_id>/posts/<slug:name>.<slug:markup>", posts.post, name="post"),
    path("games/<slug:game_id>/photo", records.photo, name="photo"),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
