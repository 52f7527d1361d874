-- A row of each kind that users' stores of format 5 hold. Never edit it: later builds must read it.

INSERT INTO settings VALUES
    ('slack', 'channel', 'C1', 'timezone', 'Asia/Shanghai'),
    ('slack', 'channel', 'C1', 'cards', 'on'),
    ('slack', 'channel', 'C1', 'lang', 'zh'),
    ('slack', 'person', 'UMEMBER', 'lang', 'en');

INSERT INTO subscriptions VALUES ('slack', 'C1',
    '{"weekday":5,"time":"17:00:00","zone":"Europe/Berlin","lang":"zh","sigs":["sig-node"]}',
    1790953200, 1790348400, 0);

INSERT INTO watches VALUES ('slack', 'C1', 753, 'en');

INSERT INTO outbox (platform, channel, occasion, body) VALUES ('slack', 'C2', 'release 1.37',
    '{"kind":"alert","lang":"en","outcome":"answered","audience":"channel",
      "headline":[{"text":"Queued "},{"strong":"before"}],
      "blocks":[{"heading":[{"code":"the"}]},{"paragraph":[{"command":"upgrade"}]},
                {"item":[{"link":{"label":"link","url":"https://example.org/"}}]}],
      "actions":[{"label":"More","command":"release 1.37"}],"footer":null}');

INSERT INTO changes (at, is_announced, body) VALUES
    (1790700000, 1, '{"minor_release":"1.37"}'),
    (1790700000, 1, '{"patch_release":"1.36.9"}'),
    (1790700000, 1, '{"gate_default":{"name":"ImageVolume","release":"1.35","default":true,"keps":[4639]}}'),
    (1790700000, 1, '{"kep":{"key":"753-sidecar-containers","number":753,
        "before":{"status":"implementable","declared_stage":"beta","milestones":[["stable","1.40"]],"confirmed":[]},
        "after":{"status":"implementable","declared_stage":"beta","milestones":[["stable","1.41"]],"confirmed":[]}}}');

-- Its date lies ahead, so that no later bundle overtakes it.
INSERT INTO sources VALUES ('pluto', 1790700000, NULL, 1790700000, NULL, '2999-01-01');
INSERT INTO source_files VALUES ('pluto-apis.jsonl', 'pluto',
    '{"api_version":"tea.k8s.io/v1beta1","kind":"Kettle","deprecated_in":"1.30","removed_in":"1.33","replacement":null,"replacement_since":null,"source":"pluto"}');

INSERT INTO articles VALUES (1, 30, '版本解读', 'https://example.org/1.30');
INSERT INTO article_keps VALUES (24, 1, ''), (24, 1, '应用铠甲');

-- As after an upgrade, the catalog is another build's.
UPDATE catalog_edition SET fingerprint = 'older';
