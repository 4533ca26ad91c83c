if db_id('warehouse') is null create database warehouse;
GO
if exists (select 1 from sys.databases where name = 'warehouse' and is_read_committed_snapshot_on = 0)
begin
    alter database warehouse set allow_snapshot_isolation on;
    alter database warehouse set read_committed_snapshot on with rollback immediate;
end
GO
