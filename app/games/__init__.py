"""Games in progress: seats, acting, clocks, offers, views, and telling everyone who watches."""
