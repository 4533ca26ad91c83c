create table products (
    ProductID int primary key,
    Name varchar(100) not null,
    Price decimal(10, 2) not null
);
