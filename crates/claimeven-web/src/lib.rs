//! The browser app and HTTP API of claimeven.
