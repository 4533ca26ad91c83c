spring.mail: {host: mailpit, port: 1025}
loadgate:
  warehouse:
    # The container's certificate is self-signed. Do not trust a real server's blindly.
    url: jdbc:sqlserver://sqlserver;databaseName=warehouse;trustServerCertificate=true
    username: sa
  notify: [ops@example.com]
  feeds:
    sales:
      folder: landing/sales
      table: sales
      ddl: sales.sql
      mode: replace-day
      date-column: Created_Date
