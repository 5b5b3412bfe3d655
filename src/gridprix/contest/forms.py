"""What people type, checked."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from gridprix.contest.models import Player, Round, Ruling, folded
from gridprix.scoring.rules import RULING_NEEDS


class SignUp(forms.Form):
    name = forms.CharField(max_length=60, help_text="For signing in, and for the standings.")
    password = forms.CharField(
        max_length=200,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="At least 8 characters.",
    )
    email = forms.EmailField(
        max_length=254, required=False, help_text="Optional, and only for a forgotten password."
    )
    country = forms.CharField(max_length=40, required=False, help_text="Optional.")
    category = forms.CharField(max_length=40, required=False, help_text="Optional: Junior, say.")

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not name.isprintable():
            raise forms.ValidationError("A name cannot have hidden characters.")
        if Player.objects.filter(folded_name=folded(name)).exists():
            raise forms.ValidationError("That name is taken.")
        return name

    def save(self) -> Player:
        fields = self.cleaned_data
        player = Player(username=fields["name"], email=fields["email"])
        for key in ("country", "category"):  # One spelling each, or the standings would split.
            first = Player.objects.filter(**{f"{key}__iexact": fields[key]}).first()
            setattr(player, key, getattr(first, key) if first else fields[key])
        player.set_password(fields["password"])
        player.save()
        return player


class PlayerField(forms.CharField):
    def clean(self, value: Any) -> Player | None:
        if not (name := super().clean(value)):
            return None
        if player := Player.objects.filter(folded_name=folded(name)).first():
            return player
        raise forms.ValidationError(f"Nobody is called {name}.")


class OnePlayer(forms.Form):
    player = PlayerField(max_length=60)


class ExtraTime(OnePlayer):
    minutes = forms.FloatField(min_value=0, max_value=100_000)


class Closing(forms.Form):
    closes = forms.DateTimeField()


class NewRuling(forms.Form):
    kind = forms.ChoiceField(choices=Ruling.KINDS)
    reason = forms.CharField(max_length=500)
    puzzle = forms.IntegerField(required=False)
    answer = forms.CharField(max_length=2000, required=False)
    player = PlayerField(max_length=60, required=False)
    points = forms.FloatField(min_value=-1e6, max_value=1e6, required=False)

    def __init__(self, round_: Round, data: Any) -> None:
        super().__init__(data)
        self.round = round_

    def clean(self) -> dict[str, Any]:
        fields = self.cleaned_data
        needs = RULING_NEEDS.get(fields.get("kind", ""), ())
        for key in needs:
            if key not in self.errors and fields[key] in (None, ""):
                self.add_error(key, "This ruling needs it.")
        if "puzzle" in needs and not self.errors and fields["puzzle"] not in self.round.terms.keys:
            self.add_error("puzzle", "The round has no such puzzle.")
        player = fields.get("player")
        if player and not self.round.entries.filter(player=player).exists():
            self.add_error("player", f"{player} has not started this round.")
        kept = ("kind", "reason", *needs, *(["player"] if "points" in needs else []))
        return {key: value for key, value in fields.items() if key in kept}
