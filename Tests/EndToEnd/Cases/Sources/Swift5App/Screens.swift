import UIKit

final class BookCell: UITableViewCell {
  override init(style: UITableViewCell.CellStyle, reuseIdentifier: String?) {
    super.init(style: .subtitle, reuseIdentifier: reuseIdentifier)
    accessoryType = .disclosureIndicator
  }

  required init?(coder: NSCoder) { fatalError("init(coder:) has not been implemented") }
}

final class BookListViewController: UITableViewController, UISearchResultsUpdating {
  var onSelect: ((String) -> Void)?
  private let allTitles = ["Emma", "Middlemarch", "Persuasion"]
  private lazy var titles = allTitles

  override func viewDidLoad() {
    super.viewDidLoad()
    tableView.register(BookCell.self, forCellReuseIdentifier: "Book")
    navigationItem.searchController = UISearchController(searchResultsController: nil)
    navigationItem.searchController?.searchResultsUpdater = self
    definesPresentationContext = true
  }

  func updateSearchResults(for searchController: UISearchController) {
    titles = allTitles.filter { $0.hasPrefix(searchController.searchBar.text ?? "") }
    tableView.reloadData()
  }

  override func tableView(_ tableView: UITableView, numberOfRowsInSection section: Int) -> Int { titles.count }

  override func tableView(_ tableView: UITableView, cellForRowAt indexPath: IndexPath) -> UITableViewCell {
    let cell = tableView.dequeueReusableCell(withIdentifier: "Book", for: indexPath)
    cell.textLabel?.text = titles[indexPath.row]
    return cell
  }

  override func tableView(_ tableView: UITableView, didSelectRowAt indexPath: IndexPath) {
    tableView.deselectRow(at: indexPath, animated: true)
    onSelect?(titles[indexPath.row])
  }
}

final class BookViewController: UIViewController {
  private let label = UILabel()

  override func viewDidLoad() {
    super.viewDidLoad()
    view.backgroundColor = .systemGroupedBackground
    label.text = title
    label.font = .preferredFont(forTextStyle: .headline)
    label.textColor = .secondaryLabel
    view.addSubview(label)
  }
}
