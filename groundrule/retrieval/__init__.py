"""Files to passages, and passages to an index that can be searched.

`index` is the public face. Below it, `sync` follows the files on disk, `collection` adds, removes and searches
passages, and `database` opens SQLite and runs its transactions.
"""
