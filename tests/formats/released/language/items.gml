function Item(_strength) constructor {
    static made = 0;
    made += 1;
    serial = made;
    strength = _strength;
    static use = function (_hp) { return _hp + strength; };
}

function Elixir(_strength) : Item(_strength * 2) constructor {
    static describe = function () { return $"elixir {serial} of {strength}"; };
}

function next_ticket() {
    static ticket = 100;
    return ++ticket;
}

function worth_of_other() {
    return other.worth - global.toll;
}
