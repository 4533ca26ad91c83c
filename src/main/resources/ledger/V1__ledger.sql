-- The placeholders stand for each database's own types. All times are in UTC.

create table loadgate_ledger.feed_settings (
    settings_hash varchar(64) not null primary key,
    settings ${text} not null
);

-- A load is read back from "detail". The other columns serve Loadgate's searches and the user's own reports.
create table loadgate_ledger.loads (
    id ${identity} primary key,
    revision int not null,
    feed ${name} not null,
    settings_hash varchar(64) not null,
    file_name ${text},
    token ${name},
    status ${name} not null,
    recorded_at ${timestamp} not null,
    changed_at ${timestamp} not null,
    business_date date,
    for_date date not null,
    expected_date date not null,
    source_name ${name},
    content_hash ${name},
    row_count bigint,
    bad_rows bigint not null,
    replaced_rows bigint,
    baseline_rows bigint,
    message ${text},
    decided_by ${text},
    reason ${text},
    dip ${name},
    queued int not null,
    answers int not null,
    detail ${text} not null,
    outdated int default 0 not null,
    instance_id ${name},
    progress ${name}
);
create index loads_by_feed on loadgate_ledger.loads (feed, id desc);
create index loads_by_status on loadgate_ledger.loads (status, id desc);
create index loads_by_feed_status on loadgate_ledger.loads (feed, status, id desc);
create index loads_by_date on loadgate_ledger.loads (feed, for_date, status);
create index loads_by_content on loadgate_ledger.loads (content_hash);
create index loads_by_token on loadgate_ledger.loads (token);
create index loads_in_queue on loadgate_ledger.loads (queued, feed, id);
create index loads_by_dip on loadgate_ledger.loads (dip);

create table loadgate_ledger.events (
    id ${identity} primary key,
    load_id bigint not null,
    happened_at ${timestamp} not null,
    status ${name} not null,
    message ${text},
    decided_by ${text},
    reason ${text}
);
create index events_by_load on loadgate_ledger.events (load_id);

create table loadgate_ledger.locks (
    name ${name} not null primary key,
    turns bigint not null
);

create table loadgate_ledger.outbox (
    id ${identity} primary key,
    feed ${name} not null,
    load_id bigint,
    letter ${text} not null,
    written_at ${timestamp} not null,
    due_at ${timestamp} not null,
    sent_at ${timestamp}
);
create index outbox_by_feed on loadgate_ledger.outbox (sent_at, feed, id);

create table loadgate_ledger.schedules (
    feed ${name} not null primary key,
    covered_until ${timestamp} not null,
    released_at ${timestamp}
);

create table loadgate_ledger.daily_checks (
    feed ${name} not null,
    expected_date date not null,
    opened_at ${timestamp} not null,
    due_at ${timestamp} not null,
    run ${name},
    primary key (feed, expected_date)
);

create table loadgate_ledger.troubles (
    name ${name} not null primary key
);
