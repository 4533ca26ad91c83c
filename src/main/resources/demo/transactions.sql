create table transactions (
    TranDate date not null,
    ProductID int not null,
    Qty int not null,
    TotalAmt decimal(12, 2) not null,
    LoadId bigint not null
);
