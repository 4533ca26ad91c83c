create table sales (
    Order_No nvarchar(20) not null,
    Created_Date datetime2 not null,
    Amount decimal(12, 2) not null
);
create index sales_by_date on sales (Created_Date);
